# Defines camerawork::static and camerawork::shared, given the folders camerawork_headers,
# camerawork_libraries and (for a DLL) camerawork_binaries.

set(camerawork_static "${camerawork_libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}camerawork_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(camerawork_shared "${camerawork_libraries}/libcamerawork_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(camerawork_import "")
# What Rust's standard library needs from the system.
set(camerawork_system pthread dl m)
if(WIN32)
    set(camerawork_shared "${camerawork_binaries}/camerawork_c.dll")
    set(camerawork_import "${camerawork_libraries}/${CMAKE_STATIC_LIBRARY_PREFIX}camerawork_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(camerawork_system ntdll userenv ws2_32 dbghelp)
endif()

if(NOT TARGET camerawork::static)
    add_library(camerawork::static STATIC IMPORTED GLOBAL)
    set_target_properties(camerawork::static PROPERTIES
        IMPORTED_LOCATION "${camerawork_static}"
        INTERFACE_INCLUDE_DIRECTORIES "${camerawork_headers}"
        INTERFACE_LINK_LIBRARIES "${camerawork_system}")

    add_library(camerawork::shared SHARED IMPORTED GLOBAL)
    set_target_properties(camerawork::shared PROPERTIES
        IMPORTED_LOCATION "${camerawork_shared}"
        IMPORTED_IMPLIB "${camerawork_import}"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${camerawork_headers}")
endif()
