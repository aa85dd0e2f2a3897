"""OpenGL textures, to draw from and to draw onto."""

from functools import cached_property

import numpy as np
from PIL import Image
from pyglet import gl
from pyglet.image import Texture as GlTexture
from pyglet.image.buffer import Framebuffer

from inkbeat.ui.geometry import Box


class Texture:
    """A texture with its top row first. It is freed with its last reference.

    A mask has one channel, and is drawn in whatever colour is asked for. Any other texture has
    premultiplied RGBA.
    """

    def __init__(self, width_px: int, height_px: int, *, mask: bool = False, smooth: bool = True):
        self.width_px, self.height_px, self.is_mask = width_px, height_px, mask
        self._format = gl.GL_RED if mask else gl.GL_RGBA
        self._is_smooth = True  # as pyglet makes it
        self.gl_texture = GlTexture.create(
            width_px,
            height_px,
            # Asked for like this, Mesa stores it in the window's byte order, so it can be copied.
            internalformat=gl.GL_R8 if mask else gl.GL_RGBA,
            fmt=gl.GL_RED if mask else gl.GL_BGRA,
        )
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
        self.set_smooth(smooth)

    @classmethod
    def for_box(cls, box: Box, scale: float) -> "Texture":
        """Return a blank texture with the pixels that `box` has at `scale` to the unit."""
        return cls(round(box.width * scale), round(box.height * scale))

    @classmethod
    def from_image(cls, image: Image.Image, *, smooth: bool = True) -> "Texture":
        """Upload an image. One of mode "L" becomes a mask."""
        texture = cls(*image.size, mask=image.mode == "L", smooth=smooth)
        texture.paste(image)
        return texture

    def set_smooth(self, smooth: bool) -> None:
        """Choose between linear and nearest-pixel sampling."""
        if smooth != self._is_smooth:
            self._is_smooth, sampling = smooth, gl.GL_LINEAR if smooth else gl.GL_NEAREST
            gl.glBindTexture(gl.GL_TEXTURE_2D, self.gl_texture.id)
            for way in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
                gl.glTexParameteri(gl.GL_TEXTURE_2D, way, sampling)

    def paste(self, image: Image.Image, x_px: int = 0, y_px: int = 0) -> None:
        pixels = np.asarray(image if self.is_mask else image.convert("RGBA").convert("RGBa"))
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.gl_texture.id)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        region = (x_px, y_px, *image.size)
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, *region, self._format, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data
        )

    @cached_property
    def framebuffer(self) -> Framebuffer:
        framebuffer = Framebuffer()
        framebuffer.attach_texture(self.gl_texture)
        return framebuffer
