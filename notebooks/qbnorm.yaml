# "Summary" marks numbers seen in a third party's public summary of the paper's tables, and
# "README" those in the authors' repository, github.com/ioanacroi/qb-norm.
paper: QB-Norm
notebooks:
  10_qbnorm_hubs:
    minutes: {standard: 0.2, quick: 0.1, benchmarks: 20}
    profiles:
      quick: {seeds: 1}
      benchmarks: {task_names: [flickr8k-t2i], seeds: 1}
    claims:
      hubs-everywhere:
        statement: Hubs appear in every model.
        published: In all four text-video models examined, a few videos are retrieved very often
        source: Bogolin et al. 2022
        setting: Three models on the 574 test emoji
        measure: Skewness of the 10-occurrence
        first: the least skewed model
        second: random retrieval
        digits: 2
      dis-removes-hubs:
        statement: DIS reduces hubness.
        published: Skewness falls after normalisation
        source: Bogolin et al. 2022
        setting: The same models, with a bank of training queries
        measure: Mean skewness
        first: DIS
        second: no normalisation
        lower_is_better: true
        digits: 2
  11_qbnorm_training_bank:
    minutes: {standard: 0.1, benchmarks: 0.3}
    profiles:
      quick: {seeds: 1}
      benchmarks: {task_name: flickr8k-t2i, bank_size: 990, compared: [flickr8k-t2i, flickr8k-i2t]}
    claims:
      dis-gains:
        statement: DIS with a bank of training queries improves retrieval.
        published: R@1 17.3 against 14.9
        source: README; TT-CE+ on MSR-VTT
        setting: &task DINOv2, from OpenMoji to Twemoji, 574 test emoji
        measure: R@1
        first: DIS
        second: no normalisation
      training-bank-suffices:
        statement: A training bank keeps most of the gain of a bank of test queries.
        published: R@1 17.3 against 17.5, from 14.9
        source: summary
        setting: The same task, with banks of equal size
        measure: Gain in R@1
        first: the training bank's
        second: half the test bank's
  12_qbnorm_bank_size:
    minutes: {standard: 0.1, benchmarks: 0.5}
    profiles:
      benchmarks: {task_name: flickr8k-t2i, sizes: [1, 5, 15, 50, 150, 490, 1500, 4900]}
    claims:
      larger-helps:
        statement: A larger bank helps.
        published: R@1 rises with the bank's size
        source: summary
        setting: *task
        measure: R@1 under DIS
        first: the largest bank
        second: one a tenth of its size
      returns-shrink:
        statement: A small share of the training queries gives most of the gain.
        published: A few thousand queries give most of the gain of 60,000
        source: summary
        setting: The same task
        measure: Gain in R@1 under DIS
        first: a bank of a tenth of the size
        second: half the largest bank's
  13_qbnorm_bad_banks:
    minutes: {standard: 0.2, benchmarks: 0.3}
    profiles:
      benchmarks: &flickr {task_name: flickr8k-t2i, bank_size: 1700, compared: [flickr8k-t2i]}
    claims:
      far-dis-beats-is:
        statement: With a bank from a far domain, DIS beats IS.
        published: R@1 14.9 against 11.6
        source: summary; TT-CE+ on MSR-VTT
        setting: DINOv2, from OpenMoji to Twemoji, with a bank of Fashion-MNIST
        measure: R@1
        first: DIS
        second: IS
      far-dis-is-safe:
        statement: With a bank from a far domain, DIS is no worse than no normalisation.
        published: R@1 14.9 against 14.9
        source: summary
        setting: The same bank
        measure: R@1
        first: DIS
        second: no normalisation
        margin: 1
      adversarial-dis-beats-is:
        statement: With an adversarial bank, DIS beats IS.
        published: R@1 14.9 against 12.3
        source: summary
        setting: The training queries that cover the fewest items
        measure: R@1
        first: DIS
        second: IS
      adversarial-dis-is-safe:
        statement: With an adversarial bank, DIS is no worse than no normalisation.
        published: R@1 14.9 against 14.9
        source: summary
        setting: The same bank
        measure: R@1
        first: DIS
        second: no normalisation
        margin: 1
  14_qbnorm_beta_and_k:
    minutes: {standard: 0.1, benchmarks: 0.5}
    profiles:
      benchmarks: *flickr
    claims:
      beta-has-an-optimum:
        statement: β = 20 beats both a very small and a very large β.
        published: R@1 has a smooth optimum near β = 20
        source: summary
        setting: *task
        measure: R@1 under DIS
        first: β = 20
        second: the end of the sweep that validation prefers
      beta-20-suffices:
        statement: β = 20 is no worse than a β chosen on validation data.
        published: β = 20 is the default
        source: README
        setting: The mean over five emoji tasks, with β from 1 to 200
        measure: R@1 under DIS
        first: β = 20
        second: the β chosen
        margin: 1
      k-1-suffices:
        statement: k = 1 is a good compromise between a good and a bad bank.
        published: k = 1 is the default
        source: summary
        setting: The same task, averaged over a training bank and a far bank
        measure: R@1 under DIS
        first: k = 1
        second: the largest k
        margin: 1
  15_qbnorm_modalities:
    minutes: {standard: 3, quick: 0.7}
    data: [emoji, insuranceqa, minilm]
    profiles:
      quick:
        task_names: [frozen-t2i, frozen-i2t, siglip-t2i, siglip-i2t, whisper-t2a, whisper-a2t,
                     dinov2-i2i, dinov2-styles, insuranceqa]
        questions: 180
        seeds: 1
      smoke:
        task_names: [frozen-t2i, siglip-t2i, whisper-t2a, dinov2-i2i, insuranceqa]
        questions: 24
        seeds: 1
    claims:
      text-image:
        statement: DIS improves text-image retrieval.
        published: R@1 34.8 against 30.3
        source: README; CLIP on COCO
        setting: Four models on the emoji, in both directions, with β = 20
        measure: R@1
        first: DIS
        second: no normalisation
      text-audio:
        statement: DIS improves text-audio retrieval.
        published: R@1 23.9 against 23.1
        source: README; AR-CE on AudioCaps
        setting: Maps over Whisper and MiniLM, 178 spoken prompts, in both directions
        measure: R@1
        first: DIS
        second: no normalisation
      image-image:
        statement: DIS improves image-image retrieval.
        published: A gain is reported
        source: Bogolin et al. 2022
        setting: DINOv2 on the emoji, across drawing styles
        measure: R@1
        first: DIS
        second: no normalisation
      text-text:
        statement: DIS improves text-text retrieval.
        published: Not tested
        source: our addition
        setting: MiniLM on 900 InsuranceQA questions
        measure: R@1
        first: DIS
        second: no normalisation
      hubness-predicts:
        statement: Tasks with stronger hubs gain more.
        published: Hubs are the paper's explanation of the gain
        source: our test of it
        setting: All these tasks, with skewness measured at one size
        measure: Gain in R@1 for a unit of skewness
        first: the slope
        second: zero
  16_qbnorm_benchmarks:
    minutes: {standard: 0.1, benchmarks: 3}
    data: [clip4clip, cap4video, modality-gap]
    profiles:
      benchmarks:
        task_names: [clip4clip-msrvtt-t2v, clip4clip-didemo-t2v, cap4video-msrvtt-t2v, videoclip-t2v,
                     clip4clip-msrvtt-v2t, clip4clip-didemo-v2t, cap4video-msrvtt-v2t, videoclip-v2t,
                     clip-coco-t2i, clip-coco-i2t, cap4video-titles, flickr8k-t2i, flickr8k-i2t,
                     zappos]
    claims:
      text-video:
        statement: DIS improves text-video retrieval.
        published: R@1 17.3 against 14.9 for TT-CE+, and 43.5 against 43.0 for CLIP4Clip
        source: README; MSR-VTT and DiDeMo
        setting: >-
          Published scores of CLIP4Clip, Cap4Video and VideoCLIP, with a halved gallery and a bank
          of held-out test queries
        measure: R@1
        first: DIS
        second: no normalisation
      text-image:
        statement: DIS improves text-image retrieval on public benchmarks.
        published: R@1 34.8 against 30.3
        source: README; CLIP on COCO
        setting: >-
          Published CLIP embeddings of 500 COCO pairs, halved likewise; the benchmarks profile adds
          SigLIP on Flickr8k
        measure: R@1
        first: DIS
        second: no normalisation
      image-image:
        statement: DIS improves image-image retrieval on a public benchmark.
        published: A gain is reported
        source: Bogolin et al. 2022
        setting: DINOv2 on Zappos, finding a product in another colour; benchmarks profile only
        measure: R@1
        first: DIS
        second: no normalisation
