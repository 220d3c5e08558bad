# `make pictures` draws every picture in docs/images again, with the built-in character.
# pngquant (a package of that name) then brings the stills down to a third of their size.

# NAME:SECONDS is a lesson at that moment.
LESSON_PICTURES := sprites:2 rigid:10.5 vertex:6.6 morph:0.5 skinning:12.2 bindpose:18.6 \
	blending:20 ik:2.5 crowd:4

.PHONY: pictures
pictures: all
	@mkdir -p docs/images
	@for picture in $(LESSON_PICTURES); do name=$${picture%:*}; \
		$(BUILD)/zoetrope demo $$name --time $${picture#*:} --size 720x405 \
			--out docs/images/$$name.png || exit; done
	@$(BUILD)/zoetrope demo eras --time 1 --out docs/images/eras.png
	@$(BUILD)/zoetrope compare --size 704x396 --out docs/images/compare.gif
	@pngquant --force --nofs --speed 1 --ext .png docs/images/*.png
