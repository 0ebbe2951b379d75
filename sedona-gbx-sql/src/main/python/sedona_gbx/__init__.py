"""National grids, raster-to-grid, TINs and map tiles for Apache Sedona.

A thin layer: all the work is done in the JVM. The SQL functions are in `sedona_gbx.functions`.
"""

from sedona_gbx._session import jar, register, session
from sedona_gbx.jobs import GridJoin, RasterToGrid, TileLayer, Tiler, Tin

__all__ = ["GridJoin", "RasterToGrid", "TileLayer", "Tiler", "Tin", "jar", "register", "session"]
