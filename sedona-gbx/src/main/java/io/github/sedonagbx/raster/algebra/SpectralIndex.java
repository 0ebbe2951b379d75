package io.github.sedonagbx.raster.algebra;

import java.util.List;

/**
 * The spectral indices that have a name. In a formula, A is the first band listed and B the second.
 */
public enum SpectralIndex {
  NDVI("nir", "red"),
  GNDVI("nir", "green"),
  NDVI_RE("nir", "red_edge"),
  NDMI("nir", "swir"),
  NBR("nir", "swir"),
  NDWI("green", "nir"),
  NDSI("green", "swir"),
  MSAVI("nir", "red");

  private final String first;
  private final String second;

  SpectralIndex(String first, String second) {
    this.first = first;
    this.second = second;
  }

  public List<String> bands() {
    return List.of(first, second);
  }

  public String formula() {
    return this == MSAVI
        ? "(2*A + 1 - sqrt((2*A + 1)*(2*A + 1) - 8*(A - B))) * 0.5"
        : "(A - B) / (A + B)";
  }
}
