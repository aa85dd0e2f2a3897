"""Drawing through OpenGL: shapes, text and pictures, warped by the keystone."""
