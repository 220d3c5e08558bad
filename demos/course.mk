# `make pictures` also draws the course's later lessons. NAME:SECONDS is a lesson at that moment.
COURSE_PICTURES := poses:6.3 raster:3.6 beyond:13.3 lab:10 raycast:2 mode7:0.8 backdrop:13.3 \
	lightmap:0.5 terrain:1

.PHONY: course-pictures
pictures: course-pictures
course-pictures: all
	@for picture in $(COURSE_PICTURES); do file=docs/images/$${picture%:*}.png; \
		$(BUILD)/zoetrope demo $${picture%:*} --time $${picture#*:} --size 640x360 --out $$file && \
		pngquant --force --nofs --speed 1 --ext .png 128 $$file || exit; done
