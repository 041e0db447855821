"""Linear programs: HiGHS searches in floats, and what it finds is made exact. Rows may have any names."""
