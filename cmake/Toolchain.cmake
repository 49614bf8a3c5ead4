include(CheckLinkerFlag)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# A fused multiply-add changes a last bit, and the negotiator cuts 4.9999999 to 4.
add_compile_options(-ffp-contract=off)

set(QUOTALAB_SANITIZERS "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
if(QUOTALAB_SANITIZERS)
    add_compile_options(-fsanitize=${QUOTALAB_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${QUOTALAB_SANITIZERS})
endif()

# Qt 6.4's moc cannot parse GCC 12's <concepts> and <compare>, and needs nothing from them. These are their guards.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS -D_COMPARE)
