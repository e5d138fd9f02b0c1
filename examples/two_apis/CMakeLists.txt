cuemu_add_example(two_apis main.cpp ../demo/paint.cu)
