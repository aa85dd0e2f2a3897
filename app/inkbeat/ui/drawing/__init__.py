"""Drawing through OpenGL: shapes, text and textures, warped by the keystone.

On software GL a textured pixel costs about 80 times a flat one, and a smooth-edged one about 40
times. So only the rim of a large shape is smoothed, and what has settled is kept in a texture that
is copied rather than drawn. Under a keystone, a large texture that moves costs 6 ms a megapixel.
"""
