# Adds every source and header below FOLDER to TARGET.
function(quotalab_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    # Most of a small file's compile time goes on headers, so each folder is one unit.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME parent)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${parent})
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

# The static library quotalab_NAME, from the sources below FOLDER. The further arguments are what it links.
function(quotalab_library name folder)
    add_library(quotalab_${name} STATIC)
    quotalab_sources(quotalab_${name} ${folder})
    quotalab_strict_warnings(quotalab_${name})
    set_target_properties(quotalab_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(quotalab_${name} PUBLIC ${ARGN})
endfunction()
