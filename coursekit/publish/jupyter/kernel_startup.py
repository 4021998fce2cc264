"""Each kernel runs this, as PYTHONSTARTUP. It leaves no name behind for a learner to trip on."""

if __import__("importlib.util").util.find_spec("gamelib"):
    __import__("importlib").import_module("coursekit.tutor.lesson.new_kernel").prepare()
