from plotting import skip_plots, with_plots  # noqa: F401
