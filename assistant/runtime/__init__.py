"""What any long-running program needs: time, slow jobs, child programs and shipped files."""
