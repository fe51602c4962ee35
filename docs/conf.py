import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "sliceproof"
extensions = ["myst_parser", "sphinx.ext.autodoc", "spec_site"]
myst_enable_extensions = ["deflist", "dollarmath"]
myst_heading_anchors = 3
exclude_patterns = ["_build"]
autodoc_member_order = "bysource"
default_role = "literal"
html_theme = "furo"
html_title = "sliceproof"
html_show_copyright = False
pygments_dark_style = "github-dark"
html_math_renderer = "mathml"
html_static_path = ["_static"]
html_css_files = ["site.css"]
# The MLIR lexer stumbles on a negative number, and Sphinx then highlights the block in its relaxed mode.
suppress_warnings = ["misc.highlighting_failure"]
