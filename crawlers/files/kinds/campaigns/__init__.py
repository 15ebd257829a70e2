"""A campaign's files: applicant sheets, and what shops and agencies report."""
