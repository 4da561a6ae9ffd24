# Builds the C library with cargo. Use it with add_subdirectory, or install it and use find_package
# or pkg-config. Either way the targets are camerawork::static and camerawork::shared.
cmake_minimum_required(VERSION 3.21)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(camerawork VERSION "${version}" LANGUAGES C)

include(GNUInstallDirs)
find_program(CAMERAWORK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(CAMERAWORK_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(CAMERAWORK_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

string(REGEX REPLACE "^dev$" debug folder "${CAMERAWORK_PROFILE}")
set(camerawork_libraries "${CAMERAWORK_TARGET_DIR}/${folder}")
set(camerawork_binaries "${camerawork_libraries}")
set(camerawork_headers "${PROJECT_SOURCE_DIR}/include")
include(cmake/camerawork-targets.cmake)

add_custom_target(camerawork_cargo ALL
    COMMAND "${CAMERAWORK_CARGO}" build --package camerawork-c --profile "${CAMERAWORK_PROFILE}"
            --target-dir "${CAMERAWORK_TARGET_DIR}"
    BYPRODUCTS "${camerawork_static}" "${camerawork_shared}" ${camerawork_import}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_dependencies(camerawork::static camerawork_cargo)
add_dependencies(camerawork::shared camerawork_cargo)

if(PROJECT_IS_TOP_LEVEL)
    include(CMakePackageConfigHelpers)
    set(package "${CMAKE_INSTALL_LIBDIR}/cmake/camerawork")
    configure_package_config_file(cmake/camerawork-config.cmake.in camerawork-config.cmake
        INSTALL_DESTINATION "${package}"
        PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR)
    write_basic_package_version_file(camerawork-config-version.cmake COMPATIBILITY SameMinorVersion)

    # Paths are from the file's own folder, so that the installed tree can be moved.
    file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    list(TRANSFORM camerawork_system PREPEND -l OUTPUT_VARIABLE system_flags)
    list(JOIN system_flags " " system_flags)
    configure_file(cmake/camerawork.pc.in camerawork.pc @ONLY)

    install(FILES include/camerawork.h TYPE INCLUDE)
    install(FILES "${camerawork_static}" ${camerawork_import} TYPE LIB)
    install(IMPORTED_RUNTIME_ARTIFACTS camerawork::shared)
    install(FILES cmake/camerawork-targets.cmake "${PROJECT_BINARY_DIR}/camerawork-config.cmake"
        "${PROJECT_BINARY_DIR}/camerawork-config-version.cmake" DESTINATION "${package}")
    install(FILES "${PROJECT_BINARY_DIR}/camerawork.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
