# A wheel carries the licence of each library and data file in its executable, as Debian's package has it.
set(licensed_packages nlohmann-json3-dev libcli11-dev libfmt-dev libtomlplusplus-dev libstb-dev libsqlite3-dev libmd-dev
    libspeexdsp-dev libfreetype-dev libpng-dev zlib1g-dev libbrotli-dev libbz2-dev wordnet-base fonts-dejavu-core)
foreach(package ${licensed_packages})
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    if(EXISTS ${licence})
        install(FILES ${licence} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/third-party RENAME ${package}.txt)
    elseif(MLASSAY_PORTABLE)
        message(FATAL_ERROR "${licence} is missing, and a wheel may not be handed on without it.")
    endif()
endforeach()
