# The worlds draw through the public header, so the page needs its code too. The linker drops the
# calls that read and write files, since no lesson makes them.
$(BUILD)/zoetrope.wasm: $(call objects,$(wildcard src/api/*.c) src/formats/bytes.c \
	src/web/no_threads.c)

# `make pictures` also draws the course's later lessons. NAME:SECONDS is a lesson at that moment.
COURSE_PICTURES := poses:6.3 raster:3.6 beyond:1.4 lab:10 raycast:2 mode7:0.8 backdrop:12.5 \
	lightmap:0.5 terrain:1

.PHONY: course-pictures
pictures: course-pictures
course-pictures: all
	@for picture in $(COURSE_PICTURES); do file=docs/images/$${picture%:*}.png; \
		$(BUILD)/zoetrope demo $${picture%:*} --time $${picture#*:} --size 640x360 --out $$file && \
		pngquant --force --nofs --speed 1 --ext .png 128 $$file || exit; done
