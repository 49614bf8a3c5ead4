set(CMAKE_INSTALL_DOCDIR share/doc/quotalab)
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

# The command line writes its own man page and completions.
set(written quotalab-cli.1 quotalab-cli.bash _quotalab-cli)
add_custom_command(OUTPUT ${written} DEPENDS quotalab-cli
    COMMAND quotalab-cli --man > quotalab-cli.1
    COMMAND quotalab-cli --bash-completion > quotalab-cli.bash
    COMMAND quotalab-cli --zsh-completion > _quotalab-cli)
add_custom_target(reference ALL DEPENDS ${written})

install(TARGETS quotalab-cli)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/quotalab-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/quotalab-cli.bash DESTINATION ${data}/bash-completion/completions
        RENAME quotalab-cli)
set(QUOTALAB_ZSH_DIR ${data}/zsh/site-functions)
if(EXISTS /etc/debian_version)
    set(QUOTALAB_ZSH_DIR ${data}/zsh/vendor-completions)
endif()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_quotalab-cli DESTINATION ${QUOTALAB_ZSH_DIR})
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(DIRECTORY ../resources/examples DESTINATION ${data}/quotalab)

if(QUOTALAB_WINDOW)
    install(TARGETS quotalab)
    install(FILES quotalab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES quotalab.bash DESTINATION ${data}/bash-completion/completions RENAME quotalab)
    install(FILES quotalab.desktop DESTINATION ${data}/applications)
    install(FILES org.quotalab.Quotalab.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES ../resources/icons/quotalab.svg DESTINATION ${data}/icons/hicolor/scalable/apps)

    set(CPACK_PACKAGE_NAME quotalab)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS quotalab-cli)
    set(CPACK_DEBIAN_PACKAGE_REPLACES quotalab-cli)
    set(CPACK_DEBIAN_PACKAGE_PROVIDES quotalab-cli)
    # Plugins, which no scan of the programs can find: for X11, and for SVG icons.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, hicolor-icon-theme")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS qt6-wayland)
else()
    set(CPACK_PACKAGE_NAME quotalab-cli)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "Quotalab's maintainers" CACHE STRING "Who answers for the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of HTCondor's negotiator, for designing group quotas")
set(CPACK_PACKAGE_DESCRIPTION
    "Shows what HTCondor's negotiator will do with a set of group quotas, from a\nsite's config and its pool's ads, before they are deployed.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
