# Adds every source and header below the folders that follow to TARGET.
function(quotalab_sources target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE code)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${code} ${headers})
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Most of a small file's compile time goes on headers and templates that its neighbours share, so files are joined.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        set(unit all)
        if(NOT QUOTALAB_LARGE_UNITS)
            cmake_path(GET source PARENT_PATH unit)
            cmake_path(GET unit FILENAME unit)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
    # Otherwise moc overlooks a file that is new to the folder.
    set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS ${sources})
endfunction()

function(quotalab_strict_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${QUOTALAB_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
        # GCC 12 sees an overlap in libstdc++'s own "literal" + std::string (its bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        # Clang blames its caller for what std::stable_sort uses in libstdc++ 12.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
endfunction()

# This is for code that spends its time in the engine or in Qt. -O0 would compile faster still, but the linker keeps one
# copy of each template, and the engine could get the slow one.
function(quotalab_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# The static library quotalab_NAME, from the sources below FOLDERS. LINKS are what it links.
function(quotalab_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS")
    add_library(quotalab_${name} STATIC)
    quotalab_sources(quotalab_${name} ${arg_FOLDERS})
    quotalab_strict_warnings(quotalab_${name})
    set_target_properties(quotalab_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(quotalab_${name} PUBLIC ${arg_LINKS})
endfunction()
