# cmake -DINPUT=FILE -DNAME=SYMBOL -DOUTPUT=FILE.c -P EmbedText.cmake writes a text file as a C
# string. A line of the form @NAME.EXTENSION@ is replaced by that file from the same directory.
file(READ ${INPUT} text)
cmake_path(GET INPUT PARENT_PATH directory)
string(REGEX MATCHALL "@[a-z_]+\\.[a-z]+@\n" marks "${text}")
foreach(mark IN LISTS marks)
    string(REGEX REPLACE "[@\n]" "" part ${mark})
    file(READ ${directory}/${part} part)
    string(REPLACE ${mark} "${part}" text "${text}")
endforeach()
string(HEX "${text}" digits)
string(REGEX REPLACE "(................................)" "\\1\"\n\"" digits ${digits})
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" digits "${digits}")
file(WRITE ${OUTPUT} "const char ${NAME}[] =\n\"${digits}\";\n")
