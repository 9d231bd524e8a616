add_subdirectory(voxel)
add_subdirectory(motion)
add_subdirectory(screen)
add_subdirectory(wire)
