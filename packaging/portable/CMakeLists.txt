# What scripts/package adds to the programs. No other build needs these, nor Fontconfig's headers.
add_executable(quotalab_launcher EXCLUDE_FROM_ALL launcher.cpp)
quotalab_strict_warnings(quotalab_launcher)
target_link_options(quotalab_launcher PRIVATE -static -s LINKER:--gc-sections)

add_library(quotalab_bundled_resources SHARED EXCLUDE_FROM_ALL bundled_resources.cpp)
quotalab_strict_warnings(quotalab_bundled_resources)
target_link_libraries(quotalab_bundled_resources PRIVATE Qt6::Core fontconfig)
set_target_properties(quotalab_bundled_resources PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
