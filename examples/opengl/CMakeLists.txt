cmake_minimum_required(VERSION 3.21)
project(fly LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

add_subdirectory(../../crates/camerawork-c camerawork)
find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(fly fly.cpp)
target_link_libraries(fly camerawork::static OpenGL::GL SDL2::SDL2)
