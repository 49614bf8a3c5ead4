find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(quotalab_test_support STATIC)
quotalab_sources(quotalab_test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
target_link_libraries(quotalab_test_support PUBLIC Qt6::Test quotalab_base)
target_compile_definitions(quotalab_test_support PRIVATE QUOTALAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a folder, and one CTest test for each of its *_test.cpp. The further arguments are what it links.
function(quotalab_suites folder)
    set(program test_${folder})
    add_executable(${program} main.cpp)
    quotalab_sources(${program} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    target_link_libraries(${program} PRIVATE quotalab_test_support ${ARGN})
    # The tests' own code need not be fast, and compiles in half the time so.
    target_compile_options(${program} PRIVATE -O0)
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(file IN LISTS suites)
        get_filename_component(suite ${file} NAME_WE)
        add_test(NAME ${folder}/${suite} COMMAND ${program} ${suite} -silent)
        # A suite that skipped all but its set-up and clean-up is reported as skipped.
        # The time limit only catches a hang, and leaves room for the sanitizers on a busy machine.
        set_tests_properties(${folder}/${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 1200
                             SKIP_REGULAR_EXPRESSION "Totals: 2 passed, 0 failed, [1-9][0-9]* skipped")
    endforeach()
endfunction()

foreach(layer base classad config quota accountant match import ads simulation validation backtest lessons templates)
    quotalab_suites(${layer} quotalab_${layer})
endforeach()

# Its edits are tried on an imported pool.
quotalab_suites(scenario quotalab_import)
quotalab_suites(fetch quotalab_anonymous)
quotalab_suites(analysis quotalab_report)
target_sources(test_analysis PRIVATE simulation/random_scenario.cpp)
target_sources(test_simulation PRIVATE accountant/memory_store.cpp)
quotalab_suites(promises quotalab_report)
quotalab_suites(charts quotalab_report)
quotalab_suites(fuzz quotalab_core)
if(QUOTALAB_SANITIZERS MATCHES fuzzer)
    add_executable(fuzz fuzz_main.cpp fuzz/targets.cpp)
    target_link_libraries(fuzz PRIVATE quotalab_core -fsanitize=fuzzer)
endif()

quotalab_suites(cli quotalab_core)
add_dependencies(test_cli quotalab-cli)
target_compile_definitions(test_cli PRIVATE QUOTALAB_CLI="$<TARGET_FILE:quotalab-cli>")

if(QUOTALAB_WINDOW)
    quotalab_suites(ui quotalab_ui)

    add_executable(window_benchmark benchmark/window.cpp)
    target_link_libraries(window_benchmark PRIVATE quotalab_ui)
    target_compile_options(window_benchmark PRIVATE -O0)
    set_target_properties(window_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

add_test(NAME packaging/install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test.sh ${PROJECT_BINARY_DIR})
