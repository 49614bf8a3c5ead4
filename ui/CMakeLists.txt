quotalab_library(ui ${CMAKE_CURRENT_SOURCE_DIR} quotalab_core Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
set_target_properties(quotalab_ui PROPERTIES AUTOMOC ON)

# The window spends its time in Qt and in the core.
target_compile_options(quotalab_ui PRIVATE $<$<CONFIG:Release>:-O1>)

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${folder}/examples/* ${folder}/lessons/* ${folder}/icons/*)
qt_add_resources(quotalab_ui resources PREFIX / BASE ${folder} FILES ${resources})

set(root ${PROJECT_SOURCE_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${root}/README.md ${root}/docs/*.md ${root}/docs/images/*)
qt_add_resources(quotalab_ui manual PREFIX /manual BASE ${root} FILES ${pages})
