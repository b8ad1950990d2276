// A one-byte lock for sections of a few dozen instructions.
#pragma once

#include <atomic>
#include <thread>

namespace outflank {

class SpinLock {
public:
    void lock() {
        // Yielding lets a holder that lost its core finish when threads outnumber cores.
        for (int tries = 0; held_.exchange(true, std::memory_order_acquire);)
            while (held_.load(std::memory_order_relaxed))
                if (++tries > 1000) std::this_thread::yield();
    }
    void unlock() { held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> held_{false};
};

}  // namespace outflank
