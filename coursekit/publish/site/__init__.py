"""The course as a static web site. docs/site.md says how the parts fit together."""
