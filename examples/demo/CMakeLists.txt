cuemu_add_example(demo main.cpp paint.cu)
add_custom_target(demo COMMAND example_demo ${PROJECT_BINARY_DIR}/demo.png USES_TERMINAL)
