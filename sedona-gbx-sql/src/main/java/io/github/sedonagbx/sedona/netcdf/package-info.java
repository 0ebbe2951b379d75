/** netCDF variables as rasters. The netCDF library in Sedona's jar parses the file. */
package io.github.sedonagbx.sedona.netcdf;
