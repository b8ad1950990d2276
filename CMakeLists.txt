cmake_minimum_required(VERSION 3.18...3.31)
project(outflank LANGUAGES CXX)

option(OUTFLANK_WERROR "Treat the kernel's compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <bit>\n int main() { return std::bit_cast<int>(0u); }" HAS_CXX20)
if(NOT HAS_CXX20)
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is too old: it lacks parts of C++20.")
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS kernel/*.cpp)

# GCC would pack a board's two words into one vector, which slows the search by a tenth.
set_source_files_properties(kernel/endgame.cpp kernel/worker.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

# The same sources make one extension module for each instruction set, and Python picks one at
# import. Separate modules keep the linker from sharing an AVX2 function with the portable build.
function(add_kernel name)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN outflank${name} ${sources})
  target_compile_definitions(${name} PRIVATE OUTFLANK_MODULE=${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  if(MSVC)
    # It does not know GCC's pragmas, and allows few steps for the tables made while compiling.
    target_compile_options(${name} PRIVATE /wd4068 /constexpr:steps100000000)
  else()
    target_compile_options(${name} PRIVATE
      -Wall -Wextra -Wshadow $<$<BOOL:${OUTFLANK_WERROR}>:-Werror>)
  endif()
  target_link_libraries(${name} PRIVATE Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION outflank/kernel)
endfunction()

add_kernel(_portable)

# A 32-bit Python and a build for Apple's processors each run on machines that say x86-64.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8
    AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm64)
  if(MSVC)
    add_kernel(_avx2 /arch:AVX2)
  else()
    add_kernel(_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  endif()
endif()
