"""One HTML file that holds a study's results, and needs nothing else."""

from .request import Request, html_report, public, report, write_report
