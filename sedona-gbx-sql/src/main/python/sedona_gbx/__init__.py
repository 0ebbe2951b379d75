"""National grids, raster-to-grid, TINs and map tiles for Apache Sedona.

A thin layer: all the work is done in the JVM. The SQL functions are in `sedona_gbx.functions`.
"""

from sedona_gbx import functions
from sedona_gbx._jvm import GbxError, Summary
from sedona_gbx._page import Map
from sedona_gbx._session import jar, register, session
from sedona_gbx._show import show
from sedona_gbx.jobs import GridJoin, RasterTiler, RasterToGrid, TileLayer, Tiler, Tin

__all__ = [
    "GbxError",
    "GridJoin",
    "Map",
    "RasterTiler",
    "RasterToGrid",
    "Summary",
    "TileLayer",
    "Tiler",
    "Tin",
    "functions",
    "jar",
    "register",
    "session",
    "show",
]
