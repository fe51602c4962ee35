import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "sliceproof"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_copybutton", "spec_site"]
myst_enable_extensions = ["deflist", "dollarmath"]
myst_heading_anchors = 3
exclude_patterns = ["_build"]
autodoc_member_order = "bysource"
default_role = "literal"
smartquotes_action = "qe"  # not dashes, which would spoil a flag such as --canonicalize
html_theme = "furo"
html_title = "sliceproof"
html_show_copyright = False
pygments_dark_style = "github-dark"
html_math_renderer = "mathml"
html_static_path = ["_static"]
html_css_files = ["site.css"]
# The MLIR lexer stumbles on a negative number, and Sphinx then highlights the block in its relaxed mode.
suppress_warnings = ["misc.highlighting_failure"]

copybutton_selector = "div:not(.excerpt, .output, .highlight-text) > div.highlight > pre"
copybutton_prompt_text = "$ "
copybutton_line_continuation_character = "\\"
copybutton_copy_empty_lines = False

# The terms of the glossary that are linked where a page first uses them, with the words that count as a use.
linked_terms = {
    "anchor": "anchors?",
    "bundled MLIR": r"bundled\sMLIR",
    "certificate": "certificates?",
    "forwarded": r"forwarded|forwards(?=\sit)",
    "lives in": r"liv(es?|ing)\sin",
    "loan": "loans?",
    "loose": "loose",
    "may clobber": r"may\sclobber",
    "model-labelled": "model-labelled",
    "obligation": "obligations?",
    "producer": "producers?",
    "reference pass": r"reference\spass(es)?",
    "stop": r"(?<=\ba\s)stop|(?<=\bany\s)stop|(?<=\bmay\s)stop|(?<=\brun\s)stops|stops(?=\sat\san\sassert)",
    "tactic": "tactics?",
    "UB": "UB",
    "undef": "undef",
    "unknown op": r"unknown\sops?",
}
# Elsewhere a producer is what MLIR means by the word.
term_pages = {
    "producer": ["changelog", "manual/library", "manual/rules", "manual/tutorial", "spec/ranks", "spec/trust"]
}
