# stb's decoder lets signed arithmetic on a damaged image wrap. Its use of memory is still checked.
$(BUILD)/obj/src/formats/image_read.o: SANITIZER_FLAGS += -fwrapv -fno-sanitize=undefined
