quotalab_library(ui FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} LINKS Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
# Compiling reads nothing that the core builds, so it need not wait for the core.
target_link_libraries(quotalab_ui INTERFACE quotalab_core)
set_target_properties(quotalab_ui PROPERTIES AUTOMOC ON)
quotalab_optimise_lightly(quotalab_ui)

if(QUOTALAB_LARGE_UNITS)
    # By itself, moc's code would read nearly every header again.
    set(mocs ${CMAKE_CURRENT_BINARY_DIR}/quotalab_ui_autogen/mocs_compilation.cpp)
    set_source_files_properties(${mocs} PROPERTIES GENERATED ON SKIP_AUTOGEN ON UNITY_GROUP all)
    target_sources(quotalab_ui PRIVATE ${mocs})
endif()

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${folder}/examples/* ${folder}/lessons/* ${folder}/icons/*)
qt_add_resources(quotalab_ui resources PREFIX / BASE ${folder} FILES ${resources})

set(root ${PROJECT_SOURCE_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${root}/README.md ${root}/docs/*.md ${root}/docs/images/*)
qt_add_resources(quotalab_ui manual PREFIX /manual BASE ${root} FILES ${pages})
