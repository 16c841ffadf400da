# The script behind ecotone_embed_files.
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
    if(BASE)
        file(RELATIVE_PATH name ${BASE} ${file})
    else()
        get_filename_component(name ${file} NAME)
    endif()
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "const unsigned char file_${index}[] = {${bytes}};\n")
    string(APPEND entries
        "{\"${name}\", {reinterpret_cast<const char*>(file_${index}), sizeof file_${index}}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"
namespace {
${arrays}}
std::span<const ecotone::EmbeddedFile> ecotone::${FUNCTION}() {
static const EmbeddedFile files[] = {
${entries}};
return files;
}
")
