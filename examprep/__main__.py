from examprep.cli import main

main(prog_name="examprep")
