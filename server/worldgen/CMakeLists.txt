find_package(Threads REQUIRED)
hamlet_folder(worldgen content PkgConfig::sodium Threads::Threads)

# Compiles kernel/ for one instruction set. simd.c chooses among them at run time.
function(worldgen_kernels set vector_bytes)
  file(GLOB sources CONFIGURE_DEPENDS kernel/*.c)
  add_library(kernels_${set} OBJECT ${sources})
  target_link_libraries(kernels_${set} PRIVATE content)
  target_compile_definitions(kernels_${set} PRIVATE KERNEL_SET=${set} VECTOR_BYTES=${vector_bytes})
  target_compile_options(kernels_${set} PRIVATE ${ARGN})
  target_sources(worldgen PRIVATE $<TARGET_OBJECTS:kernels_${set}>)
endfunction()

worldgen_kernels(portable 16)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  worldgen_kernels(avx2 32 -mavx2)
  worldgen_kernels(avx512 64 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  target_compile_definitions(worldgen PRIVATE HAVE_X86_KERNELS)
endif()
