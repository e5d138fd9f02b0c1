/* Finds the rest of cuemu from where this program is, in the build tree or in any prefix. */
#pragma once

/* Each gives an absolute path, or prints where it looked and gives NULL. */
const char *layout_program(void);
const char *layout_headers(void); /* holds cuda/, interop/, win32/, directx/ and cuemu/ */
const char *layout_libraries(void);
