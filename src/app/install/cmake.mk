# make test-cmake   builds the program, and an example in a project of its own, with CMake

CMAKE_BUILD := $(BUILD)/cmake

.PHONY: test-cmake
test-cmake: $(PROGRAM)
	@sh .ci/install-packages cmake
	@cmake -S tests/app/cmake_user -B $(CMAKE_BUILD) > /dev/null
	@+cmake --build $(CMAKE_BUILD) --target user zoetrope_program > /dev/null
	@cd $(CMAKE_BUILD) && ./user > /dev/null
	@sh tests/tiny/same-pictures.sh $(CMAKE_BUILD)/pictures $(PROGRAM) $(CMAKE_BUILD)/zoetrope/zoetrope
