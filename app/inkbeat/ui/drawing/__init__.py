"""Drawing through OpenGL: shapes, text and textures, warped by the keystone."""
