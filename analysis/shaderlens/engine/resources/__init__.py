"""What shaders read and write: buffers, textures and samplers, and the registers that they are bound to."""
