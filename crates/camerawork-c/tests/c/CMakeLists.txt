# Built against an installed camerawork by scripts/test-c.
cmake_minimum_required(VERSION 3.21)
project(camerawork_tests LANGUAGES C)
set(CMAKE_C_STANDARD 11)

find_package(camerawork 0.1 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)
find_package(Vulkan REQUIRED)
find_program(GLSLANG glslangValidator REQUIRED)

add_executable(api api.c)
target_link_libraries(api camerawork::static)

add_executable(opengl opengl.c picture.c)
target_link_libraries(opengl camerawork::shared OpenGL::GL SDL2::SDL2 m)

foreach(stage vert frag)
    add_custom_command(OUTPUT box.${stage}.h DEPENDS box.${stage}
        COMMAND "${GLSLANG}" --quiet -V --vn box_${stage} -o box.${stage}.h "${PROJECT_SOURCE_DIR}/box.${stage}")
endforeach()
add_executable(vulkan vulkan.c picture.c box.vert.h box.frag.h)
target_include_directories(vulkan PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(vulkan camerawork::shared Vulkan::Vulkan m)
