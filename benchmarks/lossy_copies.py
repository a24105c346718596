"""What the losses of the CIFAR-10 copies cost SigLIP, shown on Imagenette's photographs.

    nearfar data fetch imagenette cifar-10 && python benchmarks/lossy_copies.py

It uses 20 photographs of each class, none from the test split.
"""

import io

from PIL import Image

from nearfar.data.download import fetch, fetch_folder
from nearfar.data.manifest import files_of
from nearfar.data.photographs import PHOTOGRAPHS, photograph_table
from nearfar.data.prompts import encode_prompts
from nearfar.encoders.pretrained import Pretrained
from nearfar.evaluation.zero_shot import ZeroShot
from nearfar.images import to_square

rows = photograph_table("imagenette").query("split != 'test'").groupby("label").head(20)
classes = PHOTOGRAPHS["imagenette"]
labels = [list(classes).index(label) for label in rows.label]
tables = Image.open(fetch(files_of("cifar-10")[0])).quantization


def compressed(picture):
    file = io.BytesIO()
    picture.save(file, "jpeg", qtables=tables)
    return Image.open(file)


paths = [fetch(files_of("imagenette")[row]) for row in rows.index]
small = [Image.fromarray(to_square(path, 32)) for path in paths]
versions = {"as they are": paths, "32 pixels": small, "and JPEG": map(compressed, small)}
model = Pretrained(fetch_folder("siglip"), dtype="bfloat16")
classifier = ZeroShot(encode_prompts).fit(list(classes.values()))
for name, pictures in versions.items():
    print(f"{name}: {(classifier.predict(model.encode_images(pictures)) == labels).mean():.1%}")
