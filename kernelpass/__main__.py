"""Run the command for `python -m kernelpass`."""

from kernelpass.cli import console_main

if __name__ == "__main__":
    console_main()
