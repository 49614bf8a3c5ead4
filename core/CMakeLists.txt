set(layers "")
set(below Qt6::Core)

# Makes the library quotalab_NAME from the layers that follow, on top of those so far. quotalab_LAYER names it too.
function(quotalab_layers name)
    quotalab_library(${name} FOLDERS ${ARGN} LINKS ${below})
    foreach(layer IN LISTS ARGN)
        add_library(quotalab_${layer} ALIAS quotalab_${name})
    endforeach()
    set(layers ${layers} ${ARGN} PARENT_SCOPE)
    set(below quotalab_${name} PARENT_SCOPE)
endfunction()

# From the bottom up. Each layer may use those before it, and no others.
quotalab_layers(foundation base classad config quota prose)
quotalab_layers(negotiation accountant match negotiator)
quotalab_layers(inputs scenario import ads)
quotalab_layers(engine model pool survey simulation)
quotalab_layers(checks validation analysis backtest)
quotalab_layers(studies fetch anonymous explanation promises findings fixes solver lessons templates)
quotalab_layers(drawing charts)
quotalab_layers(outputs html report json benchmark)

quotalab_optimise_lightly(quotalab_checks)
quotalab_optimise_lightly(quotalab_studies)
quotalab_optimise_lightly(quotalab_outputs)
if(QUOTALAB_LARGE_UNITS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC's usual allowance for inlining runs out in this unit before it reaches the readers of ads.
    target_compile_options(quotalab_foundation PRIVATE --param=inline-unit-growth=150)
endif()

target_link_libraries(quotalab_foundation PUBLIC ZLIB::ZLIB)
target_link_libraries(quotalab_negotiation PUBLIC leveldb::leveldb)

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB scenarios CONFIGURE_DEPENDS ${folder}/benchmarks/*)
qt_add_resources(quotalab_outputs benchmarks PREFIX / BASE ${folder} FILES ${scenarios})
target_compile_definitions(quotalab_outputs PRIVATE
    QUOTALAB_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")

add_library(quotalab_core INTERFACE)
target_link_libraries(quotalab_core INTERFACE ${below})

list(JOIN layers "," layer_list)
add_custom_target(check_layers ALL
    COMMAND ${CMAKE_COMMAND} -DCORE=${CMAKE_CURRENT_SOURCE_DIR} -DLAYERS=${layer_list}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
    COMMENT "Checking that the core's dependencies point down")
