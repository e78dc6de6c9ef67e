# cmake -DROOT=checkout -DOUTPUT=file.cc -P Embed.cmake: writes the packs into a C++ file.
file(GLOB files RELATIVE "${ROOT}" "${ROOT}/policies/packs/*/*.yaml")
set(entries "")
foreach(name IN LISTS files)
  file(READ "${ROOT}/${name}" text)
  string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"policies/packs/embedded.h\"

std::span<const stateguard::EmbeddedFile> stateguard::EmbeddedFiles() {
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
