# From the bottom up. Each layer may use those before it, and no others.
set(layers base classad config quota prose accountant match negotiator scenario import ads model pool survey simulation
           validation analysis backtest fetch anonymous explanation promises findings fixes solver lessons templates
           charts html report json benchmark)

set(below Qt6::Core)
foreach(layer IN LISTS layers)
    quotalab_library(${layer} ${CMAKE_CURRENT_SOURCE_DIR}/${layer} ${below})
    set(below quotalab_${layer})
endforeach()
target_link_libraries(quotalab_base PUBLIC ZLIB::ZLIB)
target_link_libraries(quotalab_accountant PUBLIC leveldb::leveldb)

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB scenarios CONFIGURE_DEPENDS ${folder}/benchmarks/*)
qt_add_resources(quotalab_benchmark benchmarks PREFIX / BASE ${folder} FILES ${scenarios})
target_compile_definitions(quotalab_benchmark PRIVATE
    QUOTALAB_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")

add_library(quotalab_core INTERFACE)
target_link_libraries(quotalab_core INTERFACE ${below})

list(JOIN layers "," layer_list)
add_custom_target(check_layers ALL
    COMMAND ${CMAKE_COMMAND} -DCORE=${CMAKE_CURRENT_SOURCE_DIR} -DLAYERS=${layer_list}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
    COMMENT "Checking that the core's dependencies point down")
