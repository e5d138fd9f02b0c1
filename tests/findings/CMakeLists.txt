cuemu_add_suite(findings LIBRARIES test_rig)
cuemu_add_cuda_sources(test_findings kernels.cu)
