quotalab_library(ui ${CMAKE_CURRENT_SOURCE_DIR} quotalab_core Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6)
target_sources(quotalab_ui PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
set_target_properties(quotalab_ui PROPERTIES AUTOMOC ON AUTORCC ON)
