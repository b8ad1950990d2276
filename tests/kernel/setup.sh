# Sourced by the scripts that build the kernel without Python. It goes to the root of the checkout,
# makes a `scratch` folder, and lists the kernel's `sources` but for its bindings.
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

sources=()
for source in kernel/*.cpp; do
    [[ $source == kernel/bind* ]] || sources+=("$source")
done
