"""The view on screen as files: CSV, a workbook, a report and scripts."""
