"""What demine is put through: briefly by test_ordeals.py, and at length by benchmarks/stress.py. Linux only.

Each ordeal takes the data folder that DEMINE_HOME names, raises AssertionError on a fault, and says what it
did. One with many steps passes them through `shown`, which can show progress.
"""
