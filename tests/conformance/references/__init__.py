"""What each model of examples/ must compute, by means that share nothing with Shapewright."""
