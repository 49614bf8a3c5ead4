add_executable(quotalab-cli)
quotalab_sources(quotalab-cli ${CMAKE_CURRENT_SOURCE_DIR}/cli)
quotalab_strict_warnings(quotalab-cli)
quotalab_optimise_lightly(quotalab-cli)
target_compile_definitions(quotalab-cli PRIVATE QUOTALAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(quotalab-cli PRIVATE quotalab_core)

# The command line writes its own man page and completions. Doing so with each link lets any build of it be installed.
add_custom_command(TARGET quotalab-cli POST_BUILD
    COMMAND quotalab-cli --man > quotalab-cli.1
    COMMAND quotalab-cli --bash-completion > quotalab-cli.bash
    COMMAND quotalab-cli --zsh-completion > _quotalab-cli
    BYPRODUCTS quotalab-cli.1 quotalab-cli.bash _quotalab-cli)

if(QUOTALAB_WINDOW)
    add_executable(quotalab)
    quotalab_sources(quotalab ${CMAKE_CURRENT_SOURCE_DIR}/window)
    quotalab_strict_warnings(quotalab)
    quotalab_optimise_lightly(quotalab)
    target_compile_definitions(quotalab PRIVATE QUOTALAB_VERSION="${PROJECT_VERSION}")
    target_link_libraries(quotalab PRIVATE quotalab_ui)
endif()
