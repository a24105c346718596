paper: Your data
notebooks:
  60_yours_diagnose:
    minutes: {standard: 0.1}
    claims:
      has-hubs:
        statement: These embeddings have hubs.
        published: In all four text-video models examined, a few videos are retrieved very often
        source: Bogolin et al. 2022
        setting: Your files; by default DINOv2, from OpenMoji to Twemoji, 574 test emoji
        measure: Skewness of the 10-occurrence
        first: your search
        second: random retrieval
        digits: 2
      fewer-hubs:
        statement: Normalisation reduces them.
        published: Skewness falls after normalisation
        source: Bogolin et al. 2022
        setting: The same files
        measure: Skewness
        first: the normalised search
        second: no normalisation
        lower_is_better: true
        digits: 2
  61_yours_train:
    minutes: {standard: 0.3, quick: 0.2}
    profiles:
      quick: {seeds: 1}
      smoke: {seeds: 1, steps: 10}
    claims:
      learns:
        statement: A model trained on these pairs finds held-out pictures by their captions.
        published: Training on 400 million pairs transfers to unseen pictures
        source: Radford et al. 2021
        setting: Your pairs; by default 3,828 drawings of emoji, a fifth held out
        measure: R@5
        first: the trained model
        second: chance
      normalising-is-safe:
        statement: Normalising with the training captions does no harm.
        published: A bank of training queries improves retrieval
        source: Bogolin et al. 2022
        setting: The same pairs
        measure: R@5
        first: auto
        second: no normalisation
        margin: 1
